//! Code and resources as a PRC.

use crate::{Code, prc_tools};
use anyhow::{Result, ensure};
use palm_db::{Database, Resource};

/// What Palm OS 3 and later give the application, system calls included. Earlier ones give 2.5 KB.
pub const STACK_BYTES: u32 = 4096;
const TASK_PRIORITY: u16 = 30;
const HEAP_BYTES: u32 = 4096;

/// 'code' 0, in the Macintosh's form: 40 bytes above A5 for the system, and none below for us;
/// then a jump table of 8 bytes at A5 + 32, whose one entry names 'code' 1.
const NO_GLOBALS: [u32; 6] = [40, 0, 8, 32, 0x0000_3f3c, 0x0001_a9f0];

/// 'data' 0: where the code's relocations begin, then three runs of initial values and six lists
/// of relocations, all empty.
fn no_data() -> Vec<u8> {
    let mut data = vec![0; 44];
    data[3] = 4 + 3 * 5 + 3 * 4;
    data
}

impl Code {
    /// The application `rest`, which has every resource but those of its code, with this code.
    pub(crate) fn pack(&self, rest: &Database) -> Result<Vec<u8>> {
        ensure!(
            self.symbol("PilotMain").is_some(),
            "the crate does not export `PilotMain`"
        );
        let resource = |kind: &[u8; 4], id, data| Resource {
            kind: *kind,
            id,
            data,
        };
        let pieces = self.resources().into_iter().zip(1..);
        let mut code: Vec<Resource> = pieces
            .map(|(bytes, id)| resource(b"code", id, bytes))
            .collect();
        let with = |code: &[Resource]| {
            let all = [code, rest.all_resources()].concat();
            Database::resources(&rest.name, rest.kind, rest.creator, all)
        };
        if self.elf.extension().is_some_and(|kind| kind == "coff") {
            return prc_tools::pack(&self.elf, &with(if code.len() > 1 { &code } else { &[] }));
        }
        let task = [
            &TASK_PRIORITY.to_be_bytes()[..],
            &STACK_BYTES.to_be_bytes(),
            &HEAP_BYTES.to_be_bytes(),
        ];
        code.insert(
            0,
            resource(b"code", 0, NO_GLOBALS.map(u32::to_be_bytes).concat()),
        );
        code.extend([
            resource(b"data", 0, no_data()),
            resource(b"pref", 0, task.concat()),
        ]);
        Ok(with(&code).to_bytes())
    }
}
