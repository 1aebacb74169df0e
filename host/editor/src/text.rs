//! Typed text, made fit for a cell or a name.

use scope_games::runner::rules::Level;

/// `text` on one line, with no space at its ends.
pub(crate) fn line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// As much of `text` as a level's title or author holds.
pub(crate) fn short_line(text: &str) -> String {
    let text = line(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let kept: String = words
        .join(" ")
        .chars()
        .take(Level::MAX_TEXT_CHARS)
        .collect();
    line(&kept)
}
