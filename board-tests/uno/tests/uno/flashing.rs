//! `level-tools flash uno`, through the real avrdude and the real optiboot.

use crate::support::{image, keys_heard, level_tools, tune};
use board_tests_uno::Uno;
use serialport::{SerialPort, TTYPort};
use std::io::{Read, Write};
use std::process::Child;
use std::time::Duration;

/// From Debian's `arduino-core-avr`.
const OPTIBOOT: &str =
    "/usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot/optiboot_atmega328.hex";
/// Optiboot blinks its LED before it listens.
const BLINKING_MS: f64 = 500.0;
/// More than a byte takes at 115,200 baud.
const BYTE_MS: f64 = 0.2;

/// The chip runs only while there is traffic, so a slow host cannot set off optiboot's watchdog.
fn relay_until_exit(uno: &mut Uno, port: &mut TTYPort, program: &mut Child) {
    port.set_timeout(Duration::from_millis(20)).unwrap();
    let mut request = [0; 256];
    while program.try_wait().unwrap().is_none() {
        let length = port.read(&mut request).unwrap_or(0);
        for &byte in &request[..length] {
            uno.send(byte);
            uno.run_ms(BYTE_MS);
        }
        let mut is_talking = length > 0;
        while is_talking {
            uno.run_ms(10.0 * BYTE_MS);
            let reply = uno.take_received();
            port.write_all(&reply).unwrap();
            is_talking = !reply.is_empty();
        }
    }
}

#[test]
fn a_flashed_board_plays_the_song() {
    let keys = [72, 74, 76, 77, 79];
    let songs = [tune(keys)];
    // Something is there already, as on a used board.
    let mut uno = Uno::new(&[0x5A; 20_000]);
    uno.reset_into_bootloader(OPTIBOOT);
    uno.run_ms(BLINKING_MS);

    let (mut board_end, host_end) = TTYPort::pair().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut command = level_tools("flash", &songs, folder.path());
    let mut program = command
        .args(["--port", &host_end.name().unwrap()])
        .spawn()
        .unwrap();
    relay_until_exit(&mut uno, &mut board_end, &mut program);
    assert!(program.wait().unwrap().success());

    assert!(uno.flash().starts_with(&image(&songs, &[])));
    uno.run_ms(700.0);
    assert_eq!(keys_heard(&mut uno), keys);
}
