//! Adds a folder of forms, menus and icons to the code.

use crate::Code;
use anyhow::Result;
use std::path::Path;

impl Code {
    /// The application: this code, with the resources that the folder's text describes.
    /// `family` includes those marked for the whole build only.
    pub fn prc(&self, resources: &Path, family: bool) -> Result<Vec<u8>> {
        self.pack(&palm_rc::application(resources, family, vec![])?)
    }
}
