//! The Due and Metro M4 images on emulated chips with strict peripheral models.
