//! One creator's records in a database of preferences, where each is a resource.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use palm_db::{Database, Entries, Resource};

/// By id, each as it is stored: a version word, and then the application's own bytes.
pub type Records = BTreeMap<u16, Vec<u8>>;

pub fn read(database: &Database, creator: [u8; 4]) -> Records {
    // Of two with one id, the system finds the first.
    let all = database.all_resources().iter().rev();
    all.filter(|resource| resource.kind == creator)
        .map(|resource| (resource.id, resource.data.clone()))
        .collect()
}

/// The file's bytes, with these records added or replaced and nothing else changed.
pub fn written(mut database: Database, creator: [u8; 4], mut records: Records) -> Result<Vec<u8>> {
    let Entries::Resources(list) = &mut database.entries else {
        bail!("{:?} holds no preferences", database.name);
    };
    for resource in list.iter_mut().filter(|resource| resource.kind == creator) {
        if let Some(data) = records.remove(&resource.id) {
            resource.data = data;
        }
    }
    list.extend(records.into_iter().map(|(id, data)| Resource {
        kind: creator,
        id,
        data,
    }));
    ensure!(
        list.len() <= Database::MOST_ENTRIES,
        "the backup is full: a database holds at most 65,535 entries"
    );
    Ok(database.to_bytes())
}
