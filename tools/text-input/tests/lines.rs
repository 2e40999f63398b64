//! The same text must read the same, however it was saved.

use std::io::{self, Read};
use std::path::Path;

use text_input::{LONGEST_LINE, Lines};

fn read(input: impl Read) -> Result<Vec<String>, String> {
    let lines = Lines::new(input).zip(1..).map(|(line, number)| {
        let line = line.map_err(|error| format!("{error:#}"))?;
        assert_eq!(line.number, number);
        Ok(line.text)
    });
    lines.collect()
}

#[test]
fn every_encoding_and_ending_reads_alike() {
    let lines = ["café", "", "#.#"];
    for ending in ["\n", "\r\n", "\r"] {
        for (mark, tail) in [
            ("", ""),
            ("\u{feff}", ""),
            ("", ending),
            ("\u{feff}", ending),
        ] {
            let text = format!("{mark}{}{tail}", lines.join(ending));
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(read(bytes).unwrap(), lines, "{bytes:?}");
                // A pipe may deliver the first byte alone.
                assert_eq!(read(bytes[..1].chain(&bytes[1..])).unwrap(), lines);
            }
        }
    }
}

#[test]
fn latin_1_and_joined_files_are_read() {
    assert_eq!(
        read(&b"caf\xe9\n\xef\xbb\xbfb\x1a"[..]).unwrap(),
        ["café", "b"]
    );
}

#[test]
fn tiny_inputs_are_read() {
    assert!(read(&b""[..]).unwrap().is_empty());
    assert_eq!(read(&b"a"[..]).unwrap(), ["a"]);
    assert_eq!(read(&b"\n"[..]).unwrap(), [""]);
}

#[test]
fn an_endless_line_is_refused_at_once() {
    let error = read(b"fine\n".chain(io::repeat(b'#'))).unwrap_err();
    assert_eq!(error, "line 2: the line is too long (over 4096 bytes)");
    let longest = "#".repeat(LONGEST_LINE);
    assert_eq!(read(longest.as_bytes()).unwrap(), [longest.as_str()]);
    let mut short = Lines::new(&b"ab\nabc\nabcd\n"[..]).longest(3);
    assert_eq!(short.nth(1).unwrap().unwrap().text, "abc");
    assert!(short.next().unwrap().is_err());
}

#[test]
fn what_is_not_text_is_named() {
    assert!(read(io::repeat(0)).unwrap_err().contains("not a text file"));
    assert!(
        read(&b"\xff\xfea\0b"[..])
            .unwrap_err()
            .contains("cut short")
    );
    let error = Lines::open(Path::new(".")).err().unwrap();
    assert_eq!(error.to_string(), "cannot read .: it is a directory");
}
