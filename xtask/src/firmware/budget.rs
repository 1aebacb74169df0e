//! Each board's memory budgets.

use scope_upload::Board;

const KIB: usize = 1024;
/// The rest is for the cartridge, what a board saves, and two copies of what it is sent.
const CORTEX_FIRMWARE_BYTES: usize = 360 * KIB;
const UNO_STACK_BYTES: usize = 512;
const UNO_SONG_BYTES: usize = 24 * KIB;
/// This part of RAM is left for a stack that goes deeper than in any test.
const RAM_MARGIN_PARTS: usize = 32;

pub struct Spec {
    pub flash: Memory,
    /// What is kept for the stack, unless the linker script says.
    pub stack_bytes: Option<usize>,
}

/// The budget is the firmware's share. The rest of flash is for content, and of RAM for the stack
/// and a margin.
pub struct Memory {
    pub size_bytes: usize,
    pub budget_bytes: usize,
}

impl Memory {
    /// RAM, whose budget is for the variables.
    pub fn beside_stack(size_bytes: usize, stack_bytes: usize) -> Self {
        let kept = stack_bytes + size_bytes / RAM_MARGIN_PARTS;
        Self::new(size_bytes, size_bytes.saturating_sub(kept))
    }

    const fn new(size_bytes: usize, budget_bytes: usize) -> Self {
        Self {
            size_bytes,
            budget_bytes,
        }
    }

    pub fn describe(&self, used_bytes: usize, rest: &str) -> String {
        let budget = self.budget_bytes;
        let percent = used_bytes * 100 / budget.max(1);
        let left = self.size_bytes.saturating_sub(used_bytes);
        format!("{used_bytes:>6} of {budget:>6} bytes ({percent:>2}%), {left:>6} left for {rest}")
    }
}

impl Spec {
    pub fn of(board: Board) -> Self {
        let flash_bytes = board.flash_bytes();
        match board {
            Board::Uno => Self {
                flash: Memory::new(flash_bytes, flash_bytes - UNO_SONG_BYTES),
                stack_bytes: Some(UNO_STACK_BYTES),
            },
            _ => Self {
                flash: Memory::new(flash_bytes, CORTEX_FIRMWARE_BYTES),
                stack_bytes: None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_may_not_take_the_room_of_the_stack_or_the_margin() {
        let ram = Memory::beside_stack(Board::Due.ram_bytes(), 24 * KIB);
        assert_eq!(ram.budget_bytes, (96 - 24 - 3) * KIB);
    }
}
