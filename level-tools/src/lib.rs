//! Turns spreadsheets, MIDI and SVG into oscilloscope game cartridges, and flashes them.
