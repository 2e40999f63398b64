//! Tests of the built PRC, through the pen, the keys and the screen.
//!
//! `scenarios` runs the files of `tests/scenarios` on every device at hand. The other modules ask
//! builtin for what no scenario can see: frames, sounds, launch codes and failing storage.

mod animations;
mod backups;
mod beaming;
mod citizen;
mod command;
mod cube;
mod desk;
mod drawing;
mod fixtures;
mod gremlins;
mod grids;
mod keys;
mod ladders;
mod learn;
mod live;
mod palm;
mod redraws;
mod scenarios;
mod sounds;
mod starmaze;
mod status;
mod storage;
