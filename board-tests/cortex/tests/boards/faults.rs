//! Bad cartridges, a noisy trigger and a crash: the board stays up and the beam keeps moving.

use std::time::Duration;

use anyhow::Result;
use board_tests_cortex::{Emulation, Generator, Host, same_points};
use scope_cartridge::{Cartridge, Error};
use scope_console::PanicSign;
use scope_gfx::Sample;

use crate::{MODELS, cartridge, run_beside_host, ticks};

/// The header's layout, which is the same in every version.
const VERSION_AT: usize = 4;
const HEADER_CHECKSUM_AT: usize = 14;

fn from_a_later_release(cartridge: &[u8]) -> Vec<u8> {
    let mut bytes = cartridge.to_vec();
    bytes[VERSION_AT] = 99;
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let checksum = crc.checksum(&bytes[VERSION_AT..HEADER_CHECKSUM_AT]);
    bytes[HEADER_CHECKSUM_AT..][..4].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn each_kind_of_bad_cartridge_gets_its_own_notice() -> Result<()> {
    let good = cartridge("")?;
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 0x10;
    let cases = [
        (Vec::new(), Error::Missing),
        (good[..good.len() / 2].to_vec(), Error::CutShort),
        (flipped, Error::Damaged),
        (from_a_later_release(&good), Error::TooNew { version: 99 }),
    ];
    for model in MODELS {
        let mut pictures = vec![
            Host::new(model, &good, &Emulation::default())
                .points(40_000)
                .to_vec(),
        ];
        for (bytes, fault) in &cases {
            assert_eq!(Cartridge::parse(bytes).err().as_ref(), Some(fault));
            let (_, mut host) = run_beside_host(model, bytes, Emulation::default(), 10)?;
            let picture = host.points(40_000).to_vec();
            assert!(
                !pictures.contains(&picture),
                "{fault} looks like another screen"
            );
            pictures.push(picture);
        }
    }
    Ok(())
}

#[test]
fn with_no_cartridge_the_watchdog_is_still_fed() -> Result<()> {
    for model in MODELS {
        run_beside_host(model, &[], Emulation::default(), 150)?;
    }
    Ok(())
}

#[test]
fn a_megahertz_on_the_trigger_pin_starves_neither_beam_nor_game() -> Result<()> {
    for model in MODELS {
        let bench = Emulation::default().with_generator(Generator::square(1_000_000));
        let mut board = model.boot(&cartridge("")?, bench)?;
        board.run_to_next_tick()?;
        board.run_for(ticks(1) / 2)?;
        let before = board.bench().ticks().len();
        board.run_for(ticks(12))?;
        assert_eq!(board.bench().ticks().len() - before, 12);
    }
    Ok(())
}

#[test]
fn a_crash_shows_the_panic_sign_until_the_watchdog_restarts_the_board() -> Result<()> {
    let cartridge = cartridge("")?;
    for model in MODELS {
        let (mut board, mut host) = run_beside_host(model, &cartridge, Emulation::default(), 5)?;
        board.inject_hard_fault()?;
        board.run_for(Duration::from_millis(1900))?;
        assert_eq!(board.restarts(), 0);
        board.run_to_next_tick()?;
        board.run_for(ticks(5))?;
        assert_eq!(board.restarts(), 1);

        // The stream pauses twice: as the sign takes over, and while the board starts again.
        let bench = board.bench();
        let pause = |index| bench.point_time(index) - bench.point_time(index - 1);
        let pauses = (1..bench.points().len()).filter(|&at| pause(at) > Duration::from_micros(3));
        let [sign_starts, restart] = pauses.collect::<Vec<_>>()[..] else {
            panic!("{model:?} did not pause exactly twice");
        };
        assert!(pause(sign_starts) < Duration::from_millis(2));

        let mut sign = vec![Sample::default(); restart - sign_starts];
        PanicSign::new().fill(&mut sign);
        let sign: Vec<_> = sign.iter().map(|point| [point.dac0, point.dac1]).collect();
        same_points(&bench.points()[sign_starts..restart], &sign)?;
        let afresh = &bench.points()[restart..];
        same_points(afresh, host.points(afresh.len()))?;
    }
    Ok(())
}
