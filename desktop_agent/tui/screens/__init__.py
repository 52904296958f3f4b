"""The screens. All but the conversation are imported when they are first opened."""
