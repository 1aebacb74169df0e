//! A document as the text that a browser keeps and a link carries. `docs/formats.md` specifies it.

use crate::document::Content;
use crate::{Document, Refusal, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<C> {
    version: u32,
    name: String,
    content: C,
}

/// All that every version has in common.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Document {
    /// Its stored form.
    pub fn to_stored(&self) -> String {
        let stored = Stored {
            version: VERSION,
            name: self.name.clone(),
            content: &self.content,
        };
        serde_json::to_string(&stored).expect("every key is text")
    }

    /// Reads what [`Document::to_stored`] wrote, in this release or an earlier one.
    pub fn from_stored(text: &str) -> Result<Self> {
        let damaged = |cause| Refusal::new(format_args!("it is damaged ({cause})"));
        let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
        if version > VERSION {
            return Err(Refusal::new(
                "it was made with a newer release of this page",
            ));
        }
        let stored: Stored<Content> = serde_json::from_str(text).map_err(damaged)?;
        match &stored.content {
            Content::Maze(maze) if !maze.is_whole() => Err(Refusal::new("its grid is damaged")),
            _ => Ok(Self::new(&stored.name, stored.content)),
        }
    }
}
