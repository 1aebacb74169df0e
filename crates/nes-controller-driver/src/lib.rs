//! NES controller driver over embedded-hal.

#![no_std]
