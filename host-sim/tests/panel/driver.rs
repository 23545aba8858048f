//! The panel's model behind the real driver, a byte at a time.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::rc::Rc;

use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_hal::{delay::DelayNs, digital, spi};
use mipidsi::interface::SpiInterface;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use mipidsi::{Builder, Display, NoResetPin, models::ST7789};
use smalti_sim::{Glass, Misuse, Panel};

use crate::scene::{BACKGROUND, expected, renderer, triangle};

/// The wires to a panel. One end is the bus, and another the D/C pin.
#[derive(Clone)]
struct Wires {
    panel: Rc<RefCell<Panel>>,
    is_data: Rc<Cell<bool>>,
    last_data: Rc<RefCell<Vec<u8>>>,
}

impl spi::ErrorType for Wires {
    type Error = Infallible;
}

impl spi::SpiDevice for Wires {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let mut panel = self.panel.borrow_mut();
        for operation in operations {
            let spi::Operation::Write(bytes) = operation else {
                panic!("the driver only writes");
            };
            if !self.is_data.get() {
                bytes.iter().for_each(|&byte| panel.command(byte));
            } else if !bytes.is_empty() {
                panel.data(bytes);
                self.last_data.replace(bytes.to_vec());
            }
        }
        Ok(())
    }
}

impl digital::ErrorType for Wires {
    type Error = Infallible;
}

impl digital::OutputPin for Wires {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.is_data.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.is_data.set(true);
        Ok(())
    }
}

impl DelayNs for Wires {
    fn delay_ns(&mut self, _: u32) {}
}

type Driver = Display<SpiInterface<'static, Wires, Wires>, ST7789, NoResetPin>;

/// What a panel is, or what a driver is told that it is.
#[derive(Clone, Copy, Debug)]
struct Make {
    visible: Rectangle,
    inverted: bool,
    bgr: bool,
}

impl Make {
    fn panel(self) -> Panel {
        let glass = Glass::new(Size::new(240, 320), self.visible);
        Panel::new(glass.inverted(self.inverted).bgr(self.bgr))
    }
}

fn glass(left: i32, top: i32, width: u32, height: u32) -> Make {
    Make {
        visible: Rectangle::new(Point::new(left, top), Size::new(width, height)),
        inverted: true,
        bgr: false,
    }
}

/// A panel, and a driver that has been `told` what it is.
fn connect(glass: Make, told: Make, rotation: Rotation) -> (Wires, Driver) {
    let wires = Wires {
        panel: Rc::new(glass.panel().into()),
        is_data: Rc::default(),
        last_data: Rc::default(),
    };
    let Rectangle { top_left, size } = told.visible;
    let interface = SpiInterface::new(wires.clone(), wires.clone(), vec![0; 512].leak());
    let driver = Builder::new(ST7789, interface)
        .display_size(size.width as u16, size.height as u16)
        .display_offset(top_left.x as u16, top_left.y as u16)
        .orientation(Orientation::new().rotate(rotation))
        .invert_colors(if told.inverted {
            ColorInversion::Inverted
        } else {
            ColorInversion::Normal
        })
        .color_order(if told.bgr {
            ColorOrder::Bgr
        } else {
            ColorOrder::Rgb
        })
        .init(&mut wires.clone());
    (wires, driver.unwrap())
}

/// The glass's pixels, as someone sees them who holds it so that the picture is upright.
fn seen(wires: &Wires, rotation: Rotation) -> Vec<u16> {
    let picture = wires.panel.borrow().picture().unwrap();
    let (width, height) = (picture.size().width as i32, picture.size().height as i32);
    let size = if rotation.is_vertical() {
        Size::new(height as u32, width as u32)
    } else {
        picture.size()
    };
    let points = Rectangle::new(Point::zero(), size).points();
    let on_glass = points.map(|Point { x, y }| match rotation {
        Rotation::Deg0 => (x, y),
        Rotation::Deg90 => (width - 1 - y, x),
        Rotation::Deg180 => (width - 1 - x, height - 1 - y),
        Rotation::Deg270 => (y, height - 1 - x),
    });
    on_glass
        .map(|(x, y)| picture.pixels()[(y * width + x) as usize])
        .collect()
}

/// Whether the triangle and a border of one pixel show whole.
fn shows_whole(glass: Make, told: Make, rotation: Rotation) -> bool {
    let (wires, mut driver) = connect(glass, told, rotation);
    let screen = driver.bounding_box();
    let border = screen.into_styled(PrimitiveStyle::with_stroke(Rgb565::YELLOW, 1));
    let (mut renderer, scene) = (renderer(screen.size, Size::new(50, 37)), triangle(2));
    let mut frame = renderer.frame(BACKGROUND, &scene);
    while let Some(mut tile) = frame.next_tile() {
        embedded_graphics::Drawable::draw(&border, &mut tile).unwrap();
        tile.draw_to(&mut driver).unwrap();
    }
    let mut pixels = expected(screen.size, 2);
    for (pixel, at) in pixels.iter_mut().zip(screen.points()) {
        if !screen.offset(-1).contains(at) {
            *pixel = Rgb565::YELLOW.into_storage();
        }
    }
    seen(&wires, rotation) == pixels
}

#[test]
fn a_frame_and_its_border_are_whole_in_every_rotation() {
    use Rotation::*;
    for glass in [
        glass(0, 0, 240, 240),
        glass(52, 40, 135, 240),
        glass(34, 0, 172, 320),
        glass(0, 0, 240, 320),
    ] {
        for rotation in [Deg0, Deg90, Deg180, Deg270] {
            assert!(
                shows_whole(glass, glass, rotation),
                "{glass:?} at {rotation:?}"
            );
        }
    }
}

#[test]
fn a_wrong_offset_inversion_or_order_shows() {
    let real = glass(52, 40, 135, 240);
    for told in [
        glass(53, 40, 135, 240),
        Make {
            inverted: false,
            ..real
        },
        Make { bgr: true, ..real },
    ] {
        assert!(!shows_whole(real, told, Rotation::Deg90), "{told:?}");
        assert!(shows_whole(told, told, Rotation::Deg90), "{told:?}");
    }
}

#[test]
fn red_is_f8_00_on_the_wire() {
    let glass = glass(0, 0, 1, 1);
    let (wires, mut driver) = connect(glass, glass, Rotation::Deg0);
    let grey = Rgb565::new(16, 32, 16);
    for (color, bytes) in [
        (Rgb565::RED, [0xf8, 0]),
        (Rgb565::GREEN, [7, 0xe0]),
        (Rgb565::BLUE, [0, 0x1f]),
        (grey, [0x84, 0x10]),
    ] {
        renderer(Size::new(1, 1), Size::new(1, 1))
            .frame(color, &())
            .draw_to(&mut driver)
            .unwrap();
        assert_eq!(*wires.last_data.borrow(), bytes);
        assert_eq!(seen(&wires, Rotation::Deg0), [color.into_storage()]);
    }
}

#[test]
fn the_model_names_each_misuse() {
    let after = |steps: &[(u8, &[u8])]| {
        let mut panel = glass(0, 0, 1, 1).panel();
        for &(command, data) in steps {
            panel.command(command);
            panel.data(data);
        }
        panel.picture().err()
    };
    let [wake, on, format]: [(u8, &[u8]); 3] = [(0x11, &[]), (0x29, &[]), (0x3a, &[0x55])];
    let pixel = (0x2c, &[0u8; 2][..]);
    assert_eq!(after(&[wake, on, format, pixel]), None);
    assert_eq!(after(&[wake, format, pixel]), Some(Misuse::Dark));
    assert_eq!(after(&[wake, on, pixel]), Some(Misuse::Format));
    assert_eq!(
        after(&[wake, on, format, (0x2a, &[0, 0, 0, 240]), pixel]),
        Some(Misuse::Window)
    );
    assert_eq!(
        after(&[wake, on, format, (0x2c, &[0; 4])]),
        Some(Misuse::Length)
    );
    assert_eq!(
        after(&[wake, format, (0x2c, &[0]), on]),
        Some(Misuse::Length)
    );
}

#[test]
#[should_panic = "within the memory"]
fn glass_cannot_show_more_than_the_memory() {
    glass(1, 0, 240, 240).panel();
}
