//! Gives each value of a program a register, so that copies and saves take the fewest bytes.
//!
//! This is simulated annealing, in integers from a fixed seed so that every host gives the same
//! code. Each step swaps two registers among some values, and keeps every clash apart.

use crate::asm::Register;

/// Costs are in eighths of a byte.
pub const COPY: i32 = 16;
/// Each tries a step from every value. A third as many cost some 100 bytes in 50,000.
const ROUNDS: usize = 2400;
const LARGEST_SWAP: usize = 24;

#[derive(Clone, Default)]
pub struct Value {
    /// The registers that it may have.
    pub allowed: u16,
    /// The values that cannot have the same one.
    pub clashes: Vec<usize>,
    /// The function that computes it, unless it is only ever copied.
    pub writer: Option<usize>,
    /// The functions whose calls it must outlast.
    pub outlasts: Vec<usize>,
    pub copies: Vec<usize>,
    /// The values that have its part in like code elsewhere, and the cost of another register.
    pub likes: Vec<(usize, i32)>,
    /// What it costs more in an address register.
    pub as_address: i32,
}

/// A move, which is needed only if the two values have different registers.
#[derive(Clone, Copy)]
struct Copy {
    from: usize,
    to: usize,
    function: usize,
}

#[derive(Clone, Default)]
pub struct Function {
    callers: Vec<usize>,
    /// What each register that it saves costs in time and stack.
    pub burden: i32,
    /// By register, how many things change it, and how many callers' values need it unchanged.
    counts: [[i32; 2]; 16],
    /// Of the registers that it changes, those that it saves and those that it does not.
    pub saves: u16,
    pub spoils: u16,
}

#[derive(Default)]
pub struct Graph {
    pub values: Vec<Value>,
    /// Each value's register. They are kept apart, since the search reads little else.
    pub registers: Vec<Register>,
    pub functions: Vec<Function>,
    copies: Vec<Copy>,
    cost: i32,
}

impl Function {
    fn cost(&self) -> i32 {
        let count = self.saves.count_ones() as i32;
        2 * COPY * count.min(2) + self.burden * count
    }
}

impl Graph {
    pub fn value(&mut self, register: Register, allowed: u16) -> usize {
        self.registers.push(register);
        self.values.push(Value {
            allowed,
            ..Value::default()
        });
        self.values.len() - 1
    }

    pub fn clash(&mut self, one: usize, other: usize) {
        if one != other {
            self.values[one].clashes.push(other);
            self.values[other].clashes.push(one);
        }
    }

    pub fn copy(&mut self, from: usize, to: usize, function: usize) {
        if from != to {
            for end in [from, to] {
                self.values[end].copies.push(self.copies.len());
            }
            self.copies.push(Copy { from, to, function });
        }
    }

    /// Calls must make no cycle.
    pub fn call(&mut self, caller: usize, callee: usize) {
        if !self.functions[callee].callers.contains(&caller) {
            self.functions[callee].callers.push(caller);
            let spoils = self.functions[callee].spoils;
            for register in (0..16).filter(|register| spoils >> register & 1 == 1) {
                self.count(caller, register, 1, 0);
            }
        }
    }

    /// Counts more or fewer things that change a register in a function, or that want it kept.
    pub fn count(&mut self, index: usize, register: Register, changes: i32, wants: i32) {
        let function = &mut self.functions[index];
        let [changed, wanted] = &mut function.counts[usize::from(register)];
        (*changed, *wanted) = (*changed + changes, *wanted + wants);
        let [saves, spoils] = [*wanted > 0, *wanted == 0].map(|is| is && *changed > 0);
        let bit = 1 << register;
        if saves != (function.saves & bit != 0) {
            self.cost -= function.cost();
            function.saves ^= bit;
            self.cost += function.cost();
        }
        if spoils != (function.spoils & bit != 0) {
            function.spoils ^= bit;
            for place in 0..function.callers.len() {
                let caller = self.functions[index].callers[place];
                self.count(caller, register, if spoils { 1 } else { -1 }, 0);
            }
        }
    }

    fn count_copy(&mut self, copy: usize, sign: i32) {
        let Copy { from, to, function } = self.copies[copy];
        let register = self.registers[to];
        if register != self.registers[from] {
            self.cost += sign * COPY;
            self.count(function, register, sign, 0);
        }
    }

    fn count_value(&mut self, value: usize, sign: i32) {
        let register = self.registers[value];
        self.cost += sign * i32::from(register >= 8) * self.values[value].as_address;
        for &(other, cost) in &self.values[value].likes {
            self.cost += sign * cost * i32::from(self.registers[other] != register);
        }
        if let Some(function) = self.values[value].writer {
            self.count(function, register, sign, 0);
        }
        for place in 0..self.values[value].outlasts.len() {
            self.count(self.values[value].outlasts[place], register, 0, sign);
        }
    }

    fn swap(&mut self, values: &[usize], both: Register) {
        for &value in values {
            for sign in [-1, 1] {
                self.count_value(value, sign);
                for place in 0..self.values[value].copies.len() {
                    self.count_copy(self.values[value].copies[place], sign);
                }
                self.registers[value] ^= if sign < 0 { both } else { 0 };
            }
        }
    }

    fn partner(&self, value: usize, copy: usize) -> usize {
        self.copies[copy].from + self.copies[copy].to - value
    }

    /// Adds to one value all that must swap with it, and its copies for as long as `joins` says.
    fn gather(&self, set: &mut Vec<usize>, new: Register, mut joins: impl FnMut() -> bool) -> bool {
        let (both, mut done) = (self.registers[set[0]] ^ new, 0);
        while let Some(&index) = set.get(done) {
            let value = &self.values[index];
            let wanted = self.registers[index] ^ both;
            if value.allowed >> wanted & 1 == 0 || set.len() > LARGEST_SWAP {
                return false;
            }
            for &other in &value.clashes {
                if self.registers[other] == wanted && !set.contains(&other) {
                    set.push(other);
                }
            }
            for other in value.copies.iter().map(|&copy| self.partner(index, copy)) {
                let can = self.registers[other] == self.registers[index]
                    && self.values[other].allowed >> wanted & 1 == 1;
                if can && joins() && !set.contains(&other) {
                    set.push(other);
                }
            }
            done += 1;
        }
        true
    }

    pub fn colour(&mut self) {
        for index in 0..self.values.len() {
            let value = &mut self.values[index];
            for list in [&mut value.clashes, &mut value.outlasts] {
                list.sort();
                list.dedup();
            }
            self.count_value(index, 1);
        }
        (0..self.copies.len()).for_each(|copy| self.count_copy(copy, 1));
        let mut below = crate::asm::dice();
        let mut set = vec![];
        for heat in (0..ROUNDS).rev() {
            for index in 0..self.values.len() {
                let value = &self.values[index];
                let new = match value.copies.get(below(2 * value.copies.len())) {
                    Some(&copy) => self.registers[self.partner(index, copy)],
                    None => below(15) as Register,
                };
                let (both, bond) = (self.registers[index] ^ new, below(4));
                set.splice(.., [index]);
                if both == 0 || !self.gather(&mut set, new, || below(3) < bond) {
                    continue;
                }
                // Each further step uphill is half as likely to be allowed.
                let steps = (below(1 << 16) as u16).leading_zeros() as usize * 16 + below(16);
                let mut limit = self.cost + (steps * heat / (3 * ROUNDS)) as i32;
                // In the second half a tie goes to the lower registers, so that like code is the same.
                let register = |&value: &usize| self.registers[value];
                let rise = |old: Register| i32::from(old ^ both) - i32::from(old);
                if heat < ROUNDS / 2 && set.iter().map(register).map(rise).sum::<i32>() > 0 {
                    limit -= 1;
                }
                self.swap(&set, both);
                if self.cost > limit {
                    self.swap(&set, both);
                }
            }
        }
    }
}
