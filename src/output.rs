//! Where results and remarks go.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes what `-o` asks for.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(path) {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        return Ok(out.flush()?);
    }
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a picture, unless the file's name promises another format.
pub fn write_svg(path: &Path, svg: &str) -> Result<()> {
    let extension = path.extension();
    ensure!(
        extension.is_none_or(|extension| extension.eq_ignore_ascii_case("svg")),
        "the picture is an SVG, so {} should end in .svg",
        path.display()
    );
    write(path, svg.as_bytes())
}

/// Messages quote the user's text, which must not steer the terminal.
pub fn one_line(message: &str) -> String {
    message.replace(char::is_control, " ")
}

/// Says something on one line of standard error.
pub fn remark(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "lightsout: {}", one_line(message));
}
