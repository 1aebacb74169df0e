//! Song encoding and sequencer for piezo buzzers.

#![no_std]
