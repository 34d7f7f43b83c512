"""The ways to answer a lesson's question. Each scores an answer, and draws a class's."""
