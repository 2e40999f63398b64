//! The emulator, tested by running small programs on it.

mod faults;
mod fidelity;
mod guest;
mod measuring;
mod services;
