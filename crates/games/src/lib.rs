//! Vector games for an oscilloscope.

#![no_std]
