"""How related are two words, phrases or concepts? Each method is a `Measure`."""
