//! The budgets and the peers' counts, from `budgets.tsv` and `peers.tsv`.

use anyhow::{Context, Result, ensure};

use crate::cpu::Cpu;

/// Columns: cpu, scene, budget, best_peer (empty where no peer can draw the scene).
const BUDGETS: &str = include_str!("../budgets.tsv");
/// Columns: peer, mode, cpu, scene, instructions, ram_bytes, whole_picture.
const PEERS: &str = include_str!("../peers.tsv");

/// What one scene on one CPU is compared with.
pub struct Baseline {
    cpu: Cpu,
    pub budget: u64,
    pub best_peer: Option<Peer>,
}

pub struct Peer {
    pub name: String,
    pub instructions: u64,
    /// Not every peer's was measured.
    pub ram_bytes: Option<u64>,
}

impl Baseline {
    pub fn find(cpu: Cpu, scene: &str) -> Result<Self> {
        let cpu_name = cpu.to_string();
        let row = rows(BUDGETS).find(|row| row[..2] == [&cpu_name, scene]);
        let row = row.with_context(|| format!("budgets.tsv has no row for {scene} on {cpu}"))?;
        let best_peer = match row.get(3) {
            None | Some(&"") => None,
            Some(count) => {
                let peer = rows(PEERS).find(|peer| peer[2..5] == [&cpu_name, scene, count]);
                let peer = peer.with_context(|| format!("peers.tsv has no count of {count}"))?;
                Some(Peer {
                    name: format!("{}, {}", peer[0], peer[1]),
                    instructions: count.parse()?,
                    ram_bytes: peer[5].parse().ok(),
                })
            }
        };
        Ok(Self {
            cpu,
            budget: row[2].parse()?,
            best_peer,
        })
    }

    /// Fails unless a frame of `instructions` has the lead that this CPU must have.
    pub fn require_lead(&self, instructions: u64) -> Result<()> {
        let peer = || {
            let peer = self.best_peer.as_ref().map(|peer| peer.instructions);
            peer.context("budgets.tsv gives no best peer")
        };
        match self.cpu {
            Cpu::CortexM4 => ensure!(
                instructions < peer()?,
                "{instructions} instructions are not below the best peer's {}",
                peer()?
            ),
            Cpu::CortexM0plus => ensure!(
                instructions * 5 <= peer()?,
                "{instructions} instructions are over a fifth of the best peer's {}",
                peer()?
            ),
            Cpu::CortexM33 | Cpu::CortexM55 | Cpu::Rv32imac => {}
        }
        Ok(())
    }
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_peer_is_the_lowest_count_of_any_peer() {
        for &cpu in Cpu::ALL {
            for scene in rows(BUDGETS).map(|row| row[1]) {
                let lowest = rows(PEERS)
                    .filter(|peer| peer[2..4] == [&cpu.to_string(), scene])
                    .map(|peer| peer[4].parse::<u64>().unwrap())
                    .min();
                let best = Baseline::find(cpu, scene).unwrap().best_peer;
                assert_eq!(best.map(|it| it.instructions), lowest, "{scene} on {cpu}");
            }
        }
    }

    fn leads(cpu: Cpu, instructions: u64) -> bool {
        let best_peer = Some(Peer {
            name: String::new(),
            instructions: 1000,
            ram_bytes: None,
        });
        let baseline = Baseline {
            cpu,
            budget: 0,
            best_peer,
        };
        baseline.require_lead(instructions).is_ok()
    }

    #[test]
    fn cortex_m4_must_be_below_the_peer() {
        assert!(leads(Cpu::CortexM4, 999));
        assert!(!leads(Cpu::CortexM4, 1000));
    }

    #[test]
    fn cortex_m0plus_may_take_a_fifth_of_the_peer() {
        assert!(leads(Cpu::CortexM0plus, 200));
        assert!(!leads(Cpu::CortexM0plus, 201));
    }
}
