//! The autopilot playing the first bundled level.

use scope_console::{Console, GameId, Start};
use scope_gfx::Rig;
use scope_sim::stages::{BenchSetup, Converter, Game, Hands, Player, keep};

/// The game on `rig`, half a second in.
pub fn runner(rig: Rig) -> Game {
    let cartridge = keep(level_tools::content::load(&[]).unwrap()).cartridge();
    let mut console = Console::new(Ok(cartridge));
    console.settings_mut().rig = Some(rig);
    assert!(console.start(Start::new(GameId::Runner)));
    let player = Player::new(Hands::Autopilot, None);
    let mut game = Game::new(
        console,
        cartridge,
        player,
        &BenchSetup::default(),
        Converter::Board,
    );
    for _ in 0..30 {
        game.run_frame();
    }
    game
}
