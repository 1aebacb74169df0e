//! The emulator's own checks can fail: tiny programs break the chips' rules, one at a time.

use std::time::Duration;

use anyhow::Result;
use board_tests_cortex::{Emulation, Emulator, Model};

use crate::{MODELS, cartridge, ticks};

/// Thumb code that stores a table of words at their addresses, then sleeps.
const STORE_TABLE: [u16; 8] = [
    0xA003, // adr r0, table
    0xC806, // next: ldmia r0!, {r1, r2}
    0xB109, // cbz r1, done
    0x600A, // str r2, [r1]
    0xE7FB, // b next
    0xBF30, // done: wfi
    0xE7FD, // b done
    0xBF00, // nop
];
const VECTOR_BYTES: u32 = 8;

fn program(model: Model, writes: &[(u32, u32)]) -> Result<Emulator> {
    let (flash, stack) = match model {
        Model::Due => (0x8_0000, 0x2008_8000),
        Model::M4 => (0x4000, 0x2003_0000),
    };
    let mut image = [stack, flash + VECTOR_BYTES + 1]
        .map(u32::to_le_bytes)
        .concat();
    image.extend(STORE_TABLE.map(u16::to_le_bytes).concat());
    for &(address, value) in writes.iter().chain(&[(0, 0)]) {
        image.extend([address, value].map(u32::to_le_bytes).concat());
    }
    model.boot_image(&image, Emulation::default())
}

#[track_caller]
fn assert_refused(mut board: Emulator, reason: &str) {
    let error = board.run_for(ticks(2)).expect_err(reason);
    assert!(format!("{error:#}").contains(reason), "{error:#}");
}

#[test]
fn the_due_model_refuses_the_usual_mistakes() -> Result<()> {
    const DACC_CLOCK: (u32, u32) = (0x400E_0700, 1 << 6);
    const CHANNEL_0_CLOCK: (u32, u32) = (0x400E_0610, 1 << 27);
    const WATCHDOG_MODE: (u32, u32) = (0x400E_1A54, 1 << 15);
    let cases: [(&[(u32, u32)], &str); 10] = [
        (&[(0x4000_0000, 0)], "does not know this register"),
        (&[(0x400C_8000, 1)], "peripheral 38 has no clock"),
        (
            &[CHANNEL_0_CLOCK, (0x4008_0040, 1)],
            "peripheral 28 has no clock",
        ),
        (&[WATCHDOG_MODE, WATCHDOG_MODE], "only one write"),
        (&[(0x400E_0620, 0x0137_0809)], "crystal has not started"),
        (&[(0x400E_0630, 0x12)], "one at a time"),
        (
            &[DACC_CLOCK, (0x400C_8004, 0x0010_0110)],
            "does not know bits 0x100",
        ),
        (
            &[DACC_CLOCK, (0x400C_8108, 0x8_0000), (0x400C_810C, 4)],
            "outside SRAM",
        ),
        (&[(0x400E_1010, 1 << 27)], "PadData(0) is driven"),
        (
            &[(0x400E_1030, 1 << 12), (0x400E_1010, 1 << 12)],
            "Sda is driven",
        ),
    ];
    for (writes, reason) in cases {
        assert_refused(program(Model::Due, writes)?, reason);
    }
    Ok(())
}

#[test]
fn the_m4_model_refuses_the_usual_mistakes() -> Result<()> {
    const TC5_BUS_CLOCK: (u32, u32) = (0x4000_081C, 0x2040);
    const TC5_GENERIC_CLOCK: (u32, u32) = (0x4000_1CF8, 1 << 6);
    const TC5_RESET: (u32, u32) = (0x4200_1800, 1);
    const SLOW_GENERATOR: (u32, u32) = (0x4000_1C24, 0x104);
    const TC5_SLOW_CLOCK: (u32, u32) = (0x4000_1CF8, 1 << 6 | 1);
    let cases: [(&[(u32, u32)], &str); 5] = [
        (&[TC5_GENERIC_CLOCK, TC5_RESET], "no bus clock"),
        (&[TC5_BUS_CLOCK, TC5_RESET], "channel 30 is not running"),
        (
            &[
                TC5_BUS_CLOCK,
                SLOW_GENERATOR,
                TC5_SLOW_CLOCK,
                TC5_RESET,
                TC5_RESET,
            ],
            "SYNCBUSY",
        ),
        (&[(0x4000_1C20, 0x107)], "source 7 is not running"),
        (&[(0x4000_2000, 2)], "at this width"),
    ];
    for (writes, reason) in cases {
        assert_refused(program(Model::M4, writes)?, reason);
    }
    Ok(())
}

#[test]
fn a_core_too_slow_for_the_beam_is_caught_as_an_underrun() -> Result<()> {
    for model in MODELS {
        let mut board = model.boot(&cartridge("")?, Emulation::default())?;
        board.run_to_next_tick()?;
        board.set_cycles_per_instruction(40.0);
        assert_refused(board, "DAC underrun");
    }
    Ok(())
}

#[test]
fn instructions_are_counted_exactly_and_sleep_is_not() -> Result<()> {
    let mut board = program(Model::Due, &[(0x2008_0000, 0); 100])?;
    board.run_for(Duration::from_millis(1))?;
    let usage = board.take_usage();
    assert_eq!(usage.instructions, 1 + 100 * 4 + 3);
    // Each takes two cycles of the 4 MHz clock that the chip starts on.
    assert_eq!(usage.longest_awake, Duration::from_micros(202));
    assert_eq!(usage.asleep, Duration::from_micros(798));
    Ok(())
}

#[test]
fn the_dues_watchdog_runs_from_reset() -> Result<()> {
    let mut board = program(Model::Due, &[])?;
    board.run_for(Duration::from_millis(15_900))?;
    assert_eq!(board.restarts(), 0);
    board.run_for(Duration::from_millis(200))?;
    assert_eq!(board.restarts(), 1);
    Ok(())
}

#[test]
fn the_dues_uart_and_flash_refuse_the_usual_mistakes() -> Result<()> {
    const UART_CLOCK: (u32, u32) = (0x400E_0610, 1 << 8);
    const NO_PARITY: (u32, u32) = (0x400E_0804, 0x800);
    const ENABLE: (u32, u32) = (0x400E_0800, 0x50);
    const SIX_WAIT_STATES: (u32, u32) = (0x400E_0C00, 6 << 8);
    const WRITE_PAGE: (u32, u32) = (0x400E_0C04, 0x5A00_0003);
    let latch: Vec<_> = (0..64).map(|word| (0xC_0000 + 4 * word, word)).collect();
    let write = [&[SIX_WAIT_STATES], &latch[..], &[WRITE_PAGE]].concat();
    let cases: [(&[(u32, u32)], &str); 5] = [
        (&[UART_CLOCK, ENABLE], "parity"),
        (
            &[UART_CLOCK, NO_PARITY, (0x400E_0820, 2), ENABLE],
            "125000 baud is too far",
        ),
        (&write[1..], "six wait states"),
        (&[SIX_WAIT_STATES, latch[0], WRITE_PAGE], "not full"),
        (&[&write[..], &latch].concat(), "busy"),
    ];
    for (writes, reason) in cases {
        assert_refused(program(Model::Due, writes)?, reason);
    }
    Ok(())
}

/// The second bank has only the table, and then only the code.
#[test]
fn a_bank_that_is_being_written_gives_neither_data_nor_code() -> Result<()> {
    const BANK_BYTES: usize = 256 * 1024;
    let mut writes = vec![(0x400E_0C00_u32, 6_u32 << 8)];
    writes.extend((0..64).map(|word| (0xC_0000 + 4 * word, word)));
    writes.extend([(0x400E_0C04, 0x5A00_0903), (0, 0)]);
    let words = writes.iter().flat_map(|&(address, value)| [address, value]);
    let table: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    for (code_at, table_at) in [(0x100, BANK_BYTES), (BANK_BYTES, 0x100)] {
        let mut image = vec![0; BANK_BYTES + 1024];
        let mut place = |at: usize, bytes: &[u8]| image[at..][..bytes.len()].copy_from_slice(bytes);
        let vectors = [0x2008_8000, 0x8_0001 + code_at as u32];
        place(0, vectors.map(u32::to_le_bytes).as_flattened());
        let mut code = STORE_TABLE;
        code[0] = 0x4803; // ldr r0, the word after the code
        place(code_at, code.map(u16::to_le_bytes).as_flattened());
        place(code_at + 16, &(0x8_0000 + table_at as u32).to_le_bytes());
        place(table_at, &table);
        let board = Model::Due.boot_image(&image, Emulation::default())?;
        assert_refused(board, "read while it was being written");
    }
    Ok(())
}
