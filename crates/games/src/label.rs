//! Short text with no heap.

use core::fmt::{self, Display, Write};

/// One line of text on the screen.
pub type Label = heapless::String<32>;

/// As much of `text` as fits a [`Label`].
pub fn label(text: impl Display) -> Label {
    struct Cut(Label);
    impl Write for Cut {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars()
                .try_for_each(|letter| self.0.write_char(letter))
        }
    }
    let mut cut = Cut(Label::new());
    // The only error is running out of room.
    let _ = write!(cut, "{text}");
    cut.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_cut_between_letters() {
        let long = label(format_args!("{:x<31}é and more", ""));
        assert_eq!(long.as_str(), "x".repeat(31));
    }
}
