//! A table for a terminal or for the manual.

use std::iter;

pub struct Grid {
    /// So many columns at the left hold words. The others hold figures.
    labels: usize,
    /// The first is the header.
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(labels: usize, header: &[&str]) -> Self {
        let rows = vec![header.iter().map(|&it| it.to_owned()).collect()];
        Self { labels, rows }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        let cells = row.into_iter().chain(iter::repeat(String::new()));
        self.rows.push(cells.take(self.rows[0].len()).collect());
    }

    pub fn text(&self) -> String {
        let width = |column: usize| self.rows.iter().map(|row| row[column].len()).max();
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let width = width(column).unwrap_or(0);
                match column < self.labels {
                    true => format!("{cell:<width$}  "),
                    false => format!("{cell:>width$}  "),
                }
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        self.rows.iter().map(line).collect()
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
        let rule = "|---".repeat(self.labels) + &"|--:".repeat(self.rows[0].len() - self.labels);
        let body: String = self.rows[1..].iter().map(line).collect();
        format!("{}{rule}|\n{body}", line(&self.rows[0]))
    }

    /// Markdown is the table alone, as its page gives the `caveat` in its own words.
    pub fn print(&self, markdown: bool, caveat: &str) {
        match markdown {
            true => print!("{}", self.markdown()),
            false => println!("{}\n{caveat}", self.text()),
        }
    }
}

/// With commas between thousands.
pub fn figure(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", figure(value / 1000), value % 1000),
    }
}

pub fn times(value: u64, unit: u64) -> String {
    format!("{:.2}x", value as f64 / unit as f64)
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Grid {
        let mut grid = Grid::new(1, &["Scene", "Count"]);
        grid.push(["a".to_owned(), figure(1_002_030)]);
        grid.push(["b".to_owned()]);
        grid
    }

    #[test]
    fn words_align_left_and_figures_right() {
        assert_eq!(grid().text(), "Scene      Count\na      1,002,030\nb\n");
    }

    #[test]
    fn markdown_rows_have_every_column() {
        let expected = "| Scene | Count |\n|---|--:|\n| a | 1,002,030 |\n| b |  |\n";
        assert_eq!(grid().markdown(), expected);
    }
}
