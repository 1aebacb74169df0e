/* The cartridge is appended to the raw image. This last section holds one word, so that every
   tool that makes a raw image agrees on where the image ends. */
SECTIONS
{
  .image_end : ALIGN(4)
  {
    LONG(0);
    _cartridge_start = .;
  } > FLASH
}

_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
