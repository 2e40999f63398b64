//! Asks libclang what a header declares.

use crate::{Sdk, clang_args};
use anyhow::{Result, anyhow, bail};
use clang::{
    Clang, Entity, EntityKind, EvaluationResult, Index, Type, TypeKind, Unsaved,
    diagnostic::Severity,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::{Mutex, PoisonError},
};

/// Both headers mark a call with a macro. Redefined like this, it leaves a note for us to read.
const NOTE: &str = "#define NOTE(text) __attribute__((annotate(#text)))\n";
const OWN_HEADER: &str = "\
#define TRAP(word, first_os) NOTE(word)
#define SELECTOR_TRAP(word, selector, first_os) NOTE(word) NOTE(selector)
#include <palmos.h>
";
const SDK_HEADER: &str = "\
#include <PalmTypes.h>
#undef _OS_CALL
#undef _OS_CALL_WITH_SELECTOR
#define _OS_CALL(table, word) NOTE(word)
#define _OS_CALL_WITH_SELECTOR(table, word, selector) NOTE(word) NOTE(selector)
#include <PalmOS.h>
";
/// Most of the SDK's constants are macros, which have a value only once they are used. Each is
/// given to a variable with this before its name.
pub const COPY: &str = "copy_of_";

/// A call, constant or type.
pub struct Declaration {
    pub name: String,
    pub sort: Sort,
    /// Its C, without the last semicolon.
    pub source: String,
    /// Everything about it that compiled code depends on, by name.
    pub facts: BTreeMap<String, String>,
}

pub enum Sort {
    Call,
    /// Its type, in C's own words.
    Constant(String),
    Type,
}

/// What our header declares, in order, and the SDK's declarations of the same names.
pub struct Survey {
    pub own: Vec<Declaration>,
    pub theirs: BTreeMap<String, Declaration>,
}

impl Survey {
    pub fn take(include: &Path, sdk: &Sdk) -> Result<Self> {
        let own = parse(OWN_HEADER, &clang_args(&[include]), |top| {
            top.iter().filter_map(declaration).collect::<Vec<_>>()
        })?;
        let defined = parse(SDK_HEADER, &sdk.clang_args(), |top| {
            let members = top
                .iter()
                .filter(|e| e.get_kind() == EntityKind::EnumDecl)
                .flat_map(Entity::get_children);
            members
                .chain(top.iter().copied())
                .filter_map(|e| e.get_name())
                .collect::<BTreeSet<_>>()
        })?;

        let mut source = SDK_HEADER.to_owned();
        for Declaration { name, sort, .. } in &own {
            if matches!(sort, Sort::Constant(_)) && defined.contains(name) {
                source += &format!("static const long long {COPY}{name} = {name};\n");
            }
        }
        let theirs = parse(&source, &sdk.clang_args(), |top| {
            let wanted = |entity: &&Entity| {
                let name = entity.get_name().unwrap_or_default();
                name.starts_with(COPY) || own.iter().any(|own| own.name == name)
            };
            top.iter()
                .filter(wanted)
                .filter_map(declaration)
                .map(|d| (d.name.clone(), d))
                .collect()
        })?;
        Ok(Self { own, theirs })
    }
}

fn parse<T>(source: &str, args: &[String], read: impl FnOnce(&[Entity]) -> T) -> Result<T> {
    // The crate allows one `Clang` at a time.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let clang = Clang::new().map_err(|error| anyhow!("cannot load libclang: {error}"))?;
    let index = Index::new(&clang, false, false);
    let unit = index
        .parser("survey.c")
        .arguments(args)
        .unsaved(&[Unsaved::new("survey.c", format!("{NOTE}{source}"))])
        .detailed_preprocessing_record(true)
        .parse()?;
    if let Some(error) = unit
        .get_diagnostics()
        .iter()
        .find(|d| d.get_severity() >= Severity::Error)
    {
        bail!("{error}");
    }
    Ok(read(&unit.get_entity().get_children()))
}

fn declaration(entity: &Entity) -> Option<Declaration> {
    let mut facts = BTreeMap::new();
    let sort = match entity.get_kind() {
        EntityKind::FunctionDecl => {
            let notes = entity
                .get_children()
                .into_iter()
                .filter(|e| e.get_kind() == EntityKind::AnnotateAttr);
            let mut notes: Vec<_> = notes.filter_map(|note| note.get_name()).collect();
            notes.sort();
            facts.insert("trap".into(), notes.join(" and ").to_lowercase());
            let arguments = entity.get_type()?.get_argument_types()?;
            let passed: Vec<_> = arguments
                .iter()
                .map(|&argument| passing(argument))
                .collect();
            facts.insert("arguments".into(), format!("({})", passed.join(", ")));
            facts.insert("result".into(), passing(entity.get_result_type()?));
            Sort::Call
        }
        EntityKind::VarDecl => {
            let value = match entity.evaluate()? {
                EvaluationResult::SignedInteger(value) => value.to_string(),
                EvaluationResult::UnsignedInteger(value) => value.to_string(),
                _ => return None,
            };
            facts.insert("value".into(), value);
            Sort::Constant(entity.get_type()?.get_canonical_type().get_display_name())
        }
        EntityKind::TypedefDecl => {
            let meaning = entity.get_typedef_underlying_type()?.get_canonical_type();
            if let Ok(size) = meaning.get_sizeof() {
                facts.insert("size".into(), size.to_string());
                fields(meaning, "", 0, &mut facts);
            }
            Sort::Type
        }
        _ => return None,
    };
    let name = entity.get_name()?.trim_start_matches(COPY).to_owned();
    Some(Declaration {
        name,
        sort,
        source: source(entity).unwrap_or_default(),
        facts,
    })
}

fn source(entity: &Entity) -> Option<String> {
    let range = entity.get_range()?;
    let (start, end) = (
        range.get_start().get_expansion_location(),
        range.get_end().get_expansion_location(),
    );
    let file = fs::read(start.file?.get_path()).ok()?;
    // A range that ends in a macro stops at the macro's name.
    let stop = end.offset as usize
        + file[end.offset as usize..]
            .iter()
            .position(|&c| c == b';')?;
    Some(String::from_utf8_lossy(&file[start.offset as usize..stop]).into())
}

/// What the calling convention makes of a type.
fn passing(c_type: Type) -> String {
    match (c_type.get_canonical_type().get_kind(), c_type.get_sizeof()) {
        (TypeKind::Pointer, _) => "pointer".into(),
        (TypeKind::Void, _) | (_, Err(_)) => "nothing".into(),
        (_, Ok(size)) => format!("{} bits", size * 8),
    }
}

/// Notes the size and offset of every field, at any depth.
fn fields(record: Type, path: &str, base: usize, facts: &mut BTreeMap<String, String>) {
    for field in record.get_fields().unwrap_or_default() {
        let (Some(name), Some(field_type), Ok(bits)) = (
            field.get_name(),
            field.get_type(),
            field.get_offset_of_field(),
        ) else {
            continue;
        };
        let (path, offset) = (format!("{path}.{name}"), base + bits / 8);
        let size = field_type.get_sizeof().unwrap_or(0);
        facts.insert(path.clone(), format!("{size} bytes at {offset}"));
        fields(field_type.get_canonical_type(), &path, offset, facts);
    }
}
