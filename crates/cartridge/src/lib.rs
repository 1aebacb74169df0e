//! The versioned, checksummed container for Trace Runner content.

#![no_std]
