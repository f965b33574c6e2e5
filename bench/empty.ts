/** What starting Bun costs by itself: the floor in the start-up suite. */
