"""The LED ring: its colours, its scenes and its bytes."""
