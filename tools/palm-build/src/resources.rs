//! Adds a folder of forms, menus and icons to the code.

use crate::{Build, Code};
use anyhow::Result;
use palm_rc::{Compiled, Features};
use std::path::Path;

impl Build {
    /// The application: this build's code, with the resources that the folder's text describes.
    /// Those marked with a feature that the build lacks are left out.
    pub fn prc(&self, code: &Code, resources: impl AsRef<Path>) -> Result<Vec<u8>> {
        let mut chosen = self.features.clone();
        chosen.extend(self.default_features.then(|| "default".into()));
        let features = if self.package.is_dir() {
            Features::of_crate(&self.package, &chosen)?
        } else {
            Features::default()
        };
        // A crate may mark resources alone as optional, with no feature of its own for them.
        let features = features.and_one_unlisted(self.default_features);
        code.pack(&Compiled::new(resources.as_ref(), &features)?.application)
    }
}

impl Code {
    /// The application: this code, with the resources that the folder's text describes, with or
    /// without the one feature that it names.
    #[deprecated = "use `Build::prc`"]
    pub fn prc(&self, resources: &Path, whole: bool) -> Result<Vec<u8>> {
        let features = Features::default().and_one_unlisted(whole);
        self.pack(&Compiled::new(resources, &features)?.application)
    }
}
