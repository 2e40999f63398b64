//! Runs bindgen over our header, or over the SDK's in such a way that the same Rust compiles.

use crate::{
    Sdk, clang_args,
    survey::{COPY, Declaration, Sort, Survey},
};
use anyhow::Result;
use bindgen::{
    Builder,
    callbacks::{DeriveTrait, ImplementsTrait, ItemInfo, ParseCallbacks},
};
use std::path::Path;

/// The SDK makes this a struct of bit fields, where the app wants a word.
const FLAGS: &str = "BitmapFlagsType";
/// The app only points at these, and Rust cannot pack the bit fields inside them.
const PRIVATE: &str =
    "(Bitmap|Control|DaySelector|Field|Form|FormGadget|List|MenuBar|ScrollBar|Table|Window)Type";

/// Rust for all that the header in `include` declares. Given an SDK, the declarations are its own,
/// but for those that it lacks.
pub fn bindings(include: &Path, sdk: Option<&Sdk>) -> Result<String> {
    let builder = bindgen::builder()
        .detect_include_paths(false)
        .use_core()
        .ctypes_prefix("crate::c")
        .layout_tests(false)
        .generate_comments(false)
        .derive_debug(false)
        .derive_default(true)
        .formatter(bindgen::Formatter::None);
    let builder = match sdk {
        None => builder
            .clang_args(clang_args(&[include]))
            .header_contents("own.h", "#include <palmos.h>"),
        Some(sdk) => from_sdk(
            builder.clang_args(sdk.clang_args()),
            &Survey::take(include, sdk)?,
        ),
    };
    Ok(builder.generate()?.to_string())
}

fn from_sdk(mut builder: Builder, survey: &Survey) -> Builder {
    let mut header =
        "#include <PalmOS.h>\n#define TRAP(...)\n#define SELECTOR_TRAP(...)\n".to_owned();
    for Declaration {
        name, sort, source, ..
    } in &survey.own
    {
        let present = survey.theirs.contains_key(name);
        if !present {
            header += &format!("{source};\n");
        }
        builder = match sort {
            Sort::Constant(c_type) => {
                header += &format!("static {c_type} {COPY}{name} = {name};\n");
                builder.allowlist_var(format!("{COPY}{name}"))
            }
            Sort::Call => builder.allowlist_function(name),
            Sort::Type => builder.allowlist_type(name),
        };
    }
    builder
        .header_contents("sdk.h", &header)
        .opaque_type(PRIVATE)
        .allowlist_type("WindowType")
        .blocklist_type(FLAGS)
        .raw_line(format!("pub type {FLAGS} = u16;"))
        .parse_callbacks(Box::new(OwnNames))
}

#[derive(Debug)]
struct OwnNames;

impl ParseCallbacks for OwnNames {
    fn item_name(&self, item: ItemInfo) -> Option<String> {
        item.name.strip_prefix(COPY).map(String::from)
    }

    fn blocklisted_type_implements_trait(
        &self,
        _: &str,
        _: DeriveTrait,
    ) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }
}
