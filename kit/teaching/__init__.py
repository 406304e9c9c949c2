"""The lessons' questions and components, and the classroom. Importing this loads no widgets."""
