//! Finds the cartridge that was appended to the image.

unsafe extern "C" {
    static _cartridge_start: u8;
    static _flash_end: u8;
}

/// All of the flash that follows the firmware.
pub fn flash_after_firmware() -> &'static [u8] {
    let start = (&raw const _cartridge_start).addr();
    let end = (&raw const _flash_end).addr();
    // SAFETY: the linker script bounds this range of flash, which is mapped and never written.
    unsafe { core::slice::from_raw_parts(core::ptr::with_exposed_provenance(start), end - start) }
}
