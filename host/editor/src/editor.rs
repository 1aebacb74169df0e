//! A document with undo and redo.

use crate::history::{Change, Journal, Landing, revert};
use crate::{Document, Edit, Result};
use serde::Deserialize;
use std::collections::VecDeque;
use std::mem::take;

/// The oldest steps are forgotten once all of them hold more than this.
const MAX_HISTORY_BYTES: usize = 64 << 20;

/// Edits that are undone together, such as those of one drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Gesture {
    /// Tells it from the one before.
    pub id: u32,
    /// Whether this edit stands in for the gesture's earlier ones, as a line's far end does.
    pub replaces: bool,
}

#[derive(Default)]
struct Step {
    gesture: Option<u32>,
    opposites: Vec<Change>,
    bytes: usize,
}

/// A document and its history.
pub struct Editor {
    document: Document,
    done: VecDeque<Step>,
    undone: Vec<Vec<Change>>,
    /// What can be redone again if the latest gesture comes to nothing.
    set_aside: Vec<Vec<Change>>,
    revision: u32,
}

impl Editor {
    /// With nothing to undo.
    pub fn new(document: Document) -> Self {
        Self {
            document,
            done: VecDeque::new(),
            undone: Vec::new(),
            set_aside: Vec::new(),
            revision: 0,
        }
    }

    /// As it is now.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Counts the changes, so that a caller can tell whether an edit made any.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_travel(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    /// Makes all of `edit`, or none of it.
    pub fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<Landing> {
        let id = gesture.map(|it| it.id);
        let earlier = self
            .done
            .pop_back_if(|step| id.is_some() && step.gesture == id);
        let is_new = earlier.is_none();
        let mut opposites = earlier.unwrap_or_default().opposites;
        let replaced = match gesture.is_some_and(|it| it.replaces) {
            true => revert(take(&mut opposites), &mut self.document),
            false => Vec::new(),
        };
        let mut journal = Journal {
            document: &mut self.document,
            opposites: Vec::new(),
        };
        let landing = edit.apply(&mut journal);
        let mut made = journal.opposites;
        if landing.is_err() {
            revert(made, &mut self.document);
            made = revert(replaced, &mut self.document);
        } else if !(made.is_empty() && replaced.is_empty()) {
            self.revision += 1;
        }
        opposites.append(&mut made);
        match (is_new, opposites.is_empty()) {
            (true, false) => self.set_aside = take(&mut self.undone),
            (false, true) => self.undone = take(&mut self.set_aside),
            _ => {}
        }
        self.remember(id, opposites);
        landing
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        if let Some(step) = self.done.pop_back() {
            self.undone.push(revert(step.opposites, &mut self.document));
            // No later edit joins a gesture that has been gone back to.
            self.done
                .back_mut()
                .into_iter()
                .for_each(|step| step.gesture = None);
            self.revision += 1;
        }
    }

    /// Makes the last step that was undone again, if there is one.
    pub fn redo(&mut self) {
        if let Some(opposites) = self.undone.pop() {
            let opposites = revert(opposites, &mut self.document);
            self.remember(None, opposites);
            self.revision += 1;
        }
    }

    fn remember(&mut self, gesture: Option<u32>, opposites: Vec<Change>) {
        if opposites.is_empty() {
            return;
        }
        let mut bytes = opposites.iter().map(Change::bytes).sum();
        let step = Step {
            gesture,
            opposites,
            bytes,
        };
        bytes += self.done.iter().map(|step| step.bytes).sum::<usize>();
        while let Some(oldest) = self.done.pop_front_if(|_| bytes > MAX_HISTORY_BYTES) {
            bytes -= oldest.bytes;
        }
        self.done.push_back(step);
    }
}
