//! Heap-free vector graphics for oscilloscopes.

#![no_std]
