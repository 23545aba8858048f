//! Reads a Radiance image or a baked environment. Each is known by its content.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, Rgb32FImage};
use smalti::format::ENVIRONMENT_MAGIC;
use smalti::materials::Environment;

use crate::error::Cause;
use crate::limits::{self, Limit};

/// An image's header must end within so many bytes.
const HEAD_BYTES: u64 = 1 << 16;
const SIDE: Limit = Limit::new(16_384, "pixels a side");

pub enum Source {
    Baked(Vec<u8>),
    /// Of at least one pixel.
    Image(Rgb32FImage),
}

pub fn read(path: &Path) -> Result<Source, Cause> {
    // A pipe or a device might never end.
    let metadata = fs::metadata(path).map_err(Cause::Read)?;
    if !metadata.is_file() {
        return Err(Cause::Read(io::Error::other("not a regular file")));
    }
    let (mut file, mut head) = (File::open(path).map_err(Cause::Read)?, Vec::new());
    let mut start = file.by_ref().take(HEAD_BYTES);
    start.read_to_end(&mut head).map_err(Cause::Read)?;
    if head.is_empty() {
        return Err(Cause::Truncated("the file is empty".into()));
    }
    limits::FILE_BYTES.check("the file", metadata.len())?;
    if head.starts_with(b"#?") {
        return image(&head, file).map(Source::Image);
    }
    if !head.starts_with(&ENVIRONMENT_MAGIC) {
        let message = "not a Radiance .hdr image or a baked environment";
        return Err(Cause::Unsupported(message.into()));
    }
    file.read_to_end(&mut head).map_err(Cause::Read)?;
    Environment::from_bytes(&head)?;
    Ok(Source::Baked(head))
}

fn image(head: &[u8], rest: File) -> Result<Rgb32FImage, Cause> {
    // The size is on the line after an empty one.
    let mut lines = head.split_inclusive(|&byte| byte == b'\n');
    let size = lines.find(|&line| line == b"\n").and(lines.next());
    if !size.is_some_and(|line| line.ends_with(b"\n")) {
        return Err(match head.len() as u64 {
            _ if head.split(|&byte| byte == b'\n').any(|line| line == b"\r") => {
                Cause::Malformed("its lines end in CRLF, as if it had been copied as text".into())
            }
            HEAD_BYTES => {
                Cause::Malformed(format!("the header does not end in {HEAD_BYTES} bytes"))
            }
            _ => Cause::Truncated("the file ends in its header".into()),
        });
    }
    // The strict decoder refuses `#?RGBE`.
    let decoder = HdrDecoder::new_nonstrict(head.chain(BufReader::new(rest))).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let name = format!("the image of {width}x{height}");
    SIDE.check(&name, width.max(height).into())?;
    limits::IMAGE_PIXELS.check(&name, u64::from(width) * u64::from(height))?;
    if width == 0 || height == 0 {
        return Err(Cause::Malformed(format!("{name} has no pixels")));
    }
    // The decoder overflows on eight old-style run markers in a row, which panics in a debug build.
    let image = catch_unwind(AssertUnwindSafe(|| DynamicImage::from_decoder(decoder)))
        .map_err(|_| Cause::Malformed("its runs of pixels cannot be decoded".into()))?;
    Ok(image.map_err(explain)?.into_rgb32f())
}

fn explain(error: ImageError) -> Cause {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Cause::Truncated("the file ends before the image's last row".into())
        }
        ImageError::IoError(error) => Cause::Read(error),
        ImageError::Unsupported(error) => Cause::Unsupported(format!(
            "only RGBE pixels in the order -Y +X can be read: {error}"
        )),
        error => Cause::Malformed(error.to_string()),
    }
}
