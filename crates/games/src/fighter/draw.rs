//! The picture.

use super::buff::Buff;
use super::bullet::{Bullet, Guidance};
use super::jet::{Body, FIELD_HEIGHT, FIELD_WIDTH, FULL_HEALTH, Jet, Side};
use super::rival::Rival;
use super::solo::{BURST_TICKS, Solo};
use super::versus::Versus;
use super::voice::Prompt;
use super::{EXPLOSION_TICKS, Fighter, Mode, Phase, art};
use scope_gfx::{
    Align, Angle, Canvas, Fixed, Point, Priority, Rect, SCREEN_MAX, TextStyle, Transform,
};

/// Screen units to a field unit.
const SCALE: i32 = 12;
const FIELD_ORIGIN: Point = Point::new(8, 100);
const FIELD_TOP: i32 = FIELD_ORIGIN.y + FIELD_HEIGHT * SCALE;
const MIDDLE: i32 = Point::CENTER.x;

const STATUS_Y: i32 = FIELD_TOP + 170;
const STATUS: TextStyle = TextStyle::new(200);
const BANNER: TextStyle = TextStyle::new(280).align(Align::Center);
const HINT: TextStyle = TextStyle::new(150).align(Align::Center);
const NEWS: TextStyle = TextStyle::new(130);
const NEWS_Y: i32 = STATUS_Y - 240;
const STATUS_MARGIN: i32 = 60;
const HEALTH_BAR_START: i32 = 500;
const HEALTH_BAR_STEP: i32 = 56;

pub(super) fn scene(fighter: &Fighter, canvas: &mut Canvas<'_>) {
    if fighter.phase == Phase::Calibrating && fighter.is_prompting() {
        return calibration(fighter, canvas);
    }
    match &fighter.mode {
        Mode::Computer(versus, _) | Mode::TwoPlayers(versus) => duel(fighter, versus, canvas),
        Mode::Rival(versus, rival) => {
            duel(fighter, versus, canvas);
            if rival.is_reloading() && fighter.phase == Phase::Flying {
                reloading(rival, &versus.jets[1], canvas);
            }
        }
        Mode::Single(solo) => single(fighter, solo, canvas),
    }
    if let Phase::Ready { .. } = fighter.phase {
        canvas.text(Point::new(MIDDLE, 2500), BANNER, "READY");
    }
    // The sweep rig sorts its ink from the top, so it is quickest to draw it that way.
    let ground = [0, SCREEN_MAX].map(|x| (x, FIELD_ORIGIN.y));
    canvas.ground().brightness(60).polyline(ground);
}

fn on_screen(x: i32, y: i32) -> Point {
    FIELD_ORIGIN + Point::new(x * SCALE, y * SCALE)
}

fn placed(x: i32, y: i32) -> Transform {
    Transform::at(on_screen(x, y)).scaled(Fixed::from_num(SCALE))
}

/// Draws each player's prompt over a level meter.
fn calibration(fighter: &Fighter, canvas: &mut Canvas<'_>) {
    const METER_UNITS_PER_CODE: i32 = 3;
    const METER_HALF_WIDTH: i32 = 800;

    let people = fighter.people();
    canvas.text(Point::new(MIDDLE, 3500), HINT, "TEACH ME YOUR VOICE");
    canvas.text(Point::new(MIDDLE, 400), HINT, "A: USE THE PAD");
    let half_column = MIDDLE / people.len() as i32;
    for (player, x) in people.iter().zip([half_column, 3 * half_column]) {
        let words = match player.prompt() {
            Some(Prompt::Quiet) => "KEEP\nQUIET",
            Some(Prompt::Ahh) => "SAY\nAHH",
            Some(Prompt::Biu) => "SAY\nBIU",
            Some(Prompt::HigherBiu) => "HIGHER\nBIU",
            None => "READY",
        };
        canvas.text(Point::new(x, 2400), BANNER, words);
        let half_width = (i32::from(player.level()) * METER_UNITS_PER_CODE).min(METER_HALF_WIDTH);
        let corners = [(x - half_width, 1300), (x + half_width, 1420)].map(Point::from);
        canvas.rect(Rect::new(corners[0], corners[1]));
    }
}

fn duel(fighter: &Fighter, versus: &Versus, canvas: &mut Canvas<'_>) {
    for each in &versus.jets {
        health(each, canvas);
        jet(fighter, each, canvas);
    }
    for each in &versus.buffs {
        buff(each, canvas);
    }
}

/// A notice beside the rival, over a line that shrinks as the chance to hit it passes.
fn reloading(rival: &Rival, jet: &Jet, canvas: &mut Canvas<'_>) {
    const WORD: &str = "RELOADING";
    const OFFSET: Point = Point::new(-340, 240);
    const LINE_DROP: i32 = 70;

    let at = on_screen(jet.x(), rival.goal) + OFFSET;
    canvas.text(at, NEWS.align(Align::Right), WORD);
    let length = NEWS.width(WORD.len() as u16) * rival.percent_to_reload() / 100;
    canvas.polyline([at.x - length, at.x].map(|x| (x, at.y - LINE_DROP)));
}

fn single(fighter: &Fighter, solo: &Solo, canvas: &mut Canvas<'_>) {
    /// How far a rock turns for each unit that it flies.
    const SPIN: i32 = 90;

    jet(fighter, &solo.jet, canvas);
    let mut canvas = canvas.priority(Priority::High);
    for rock in &solo.rocks {
        let transform = placed(rock.x, rock.y)
            .rotated(Angle::from_bits(
                (rock.y * FIELD_WIDTH - rock.x * SPIN) as u16,
            ))
            .scaled(Fixed::from_num(rock.radius) / art::ROCK_RADIUS);
        canvas.transformed(transform).shape(art::ROCK);
    }
    if let Some(burst) = solo.burst {
        let Body { x, y, radius, .. } = burst.rock;
        let progress = Fixed::from(burst.age_ticks) / i32::from(BURST_TICKS);
        explosion(on_screen(x, y), 2 * radius * SCALE, progress, &mut canvas);
    }
    let style = STATUS.align(Align::Center);
    canvas.text(Point::new(MIDDLE, STATUS_Y), style, solo.score);
}

fn jet(fighter: &Fighter, jet: &Jet, canvas: &mut Canvas<'_>) {
    const EXPLOSION_RADIUS: i32 = 800;
    const SHIELD_RADIUS: i32 = 27 * SCALE;
    const CLIMB_DEGREES: i32 = 4;
    const SHAKE_DEGREES: i32 = 14;

    let mut canvas = canvas.priority(Priority::Player);
    if let (Phase::Exploding { ticks }, 0) = (fighter.phase, jet.health) {
        let progress = Fixed::from_num(ticks) / EXPLOSION_TICKS as i32;
        return explosion(
            on_screen(jet.x(), jet.y),
            EXPLOSION_RADIUS,
            progress,
            &mut canvas,
        );
    }
    if fighter.phase == Phase::Flying {
        for bullet in &jet.bullets {
            shot(bullet, &mut canvas.priority(Priority::High));
        }
    }

    if jet.is_shielded {
        let mut shield = canvas.brightness(60);
        shield.circle(on_screen(jet.x(), jet.y), SHIELD_RADIUS);
    }

    let degrees = match jet.flinch_ticks {
        0 if jet.lifting => CLIMB_DEGREES,
        0 => 0,
        ticks if ticks / 3 % 2 == 0 => SHAKE_DEGREES,
        _ => -SHAKE_DEGREES,
    };
    let transform = placed(jet.x(), jet.y)
        .stretched(Fixed::from_num(jet.side.facing()), Fixed::ONE)
        .rotated(Angle::from_degrees(degrees));
    let mut canvas = canvas.transformed(transform);
    canvas.shape(art::JET);
    if jet.lifting {
        let flicker = (fighter.ticks / 2 % 3) as i32;
        canvas.polyline([(-19, 1), (-26 - 2 * flicker, -2), (-19, -4)]);
    }
}

/// A bullet is an arrowhead, so that it shows whose it is. A faster one is longer.
fn shot(bullet: &Bullet, canvas: &mut Canvas<'_>) {
    let Body {
        x,
        y,
        radius,
        velocity,
    } = bullet.body;
    let place = placed(x, y).rotated(bullet.heading());
    if bullet.guidance == Guidance::Homing {
        let size = Fixed::from_num(radius) / art::MISSILE_RADIUS;
        return canvas.transformed(place.scaled(size)).shape(art::MISSILE);
    }
    let barbs = -radius - 2 * velocity.abs();
    let outline = [(radius, 0), (barbs, radius), (-radius, 0), (barbs, -radius)];
    canvas.transformed(place).polygon(outline);
}

/// Good buffs are round and bad ones square.
fn buff(buff: &Buff, canvas: &mut Canvas<'_>) {
    let mut canvas = canvas.transformed(placed(buff.body.x, buff.body.y));
    canvas.shape(art::icon(buff.kind));
    if buff.kind.is_welcome() {
        canvas.circle(Point::ZERO, buff.body.radius);
    } else {
        let corner = Point::new(buff.body.radius - 1, buff.body.radius - 1);
        canvas.rect(Rect::new(-corner, corner));
    }
}

/// Rays that fly out to `radius` and shrink as `progress` goes from 0 to 1.
fn explosion(centre: Point, radius: i32, progress: Fixed, canvas: &mut Canvas<'_>) {
    const RAYS: i32 = 9;
    let inner: i32 = (progress * radius).to_num();
    let outer = inner + (radius - inner) / 3;
    for ray in 0..RAYS {
        let turned = Transform::at(centre).rotated(Angle::from_degrees(ray * 360 / RAYS));
        canvas
            .transformed(turned)
            .line(Point::new(inner, 0), Point::new(outer, 0));
    }
}

/// A number at the jet's side of the screen, a bar that shrinks towards it, and a buff's news.
fn health(jet: &Jet, canvas: &mut Canvas<'_>) {
    let (edge, align) = match jet.side {
        Side::Left => (STATUS_MARGIN, Align::Left),
        Side::Right => (2 * MIDDLE - STATUS_MARGIN, Align::Right),
    };
    canvas.text(Point::new(edge, STATUS_Y), STATUS.align(align), jet.health);
    if let (news, 1..) = jet.news {
        let at = Point::new(edge + jet.side.facing() * HEALTH_BAR_START, NEWS_Y);
        canvas.text(at, NEWS.align(align), news);
    }

    let x_at = |health| edge + jet.side.facing() * (HEALTH_BAR_START + health * HEALTH_BAR_STEP);
    let (start, level, full) = (x_at(0), x_at(jet.health), x_at(FULL_HEALTH));
    let (bottom, top) = (STATUS_Y + 30, STATUS_Y + 170);
    canvas.polyline([
        (level, bottom),
        (level, top),
        (start, top),
        (start, bottom),
        (full, bottom),
    ]);
}
