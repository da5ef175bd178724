"""The files of word processors and presentations: Word, PowerPoint, OpenDocument and RTF."""
