//! The emulator, tested by running small programs on it.

mod faults;
mod guest;
mod measuring;
mod services;
