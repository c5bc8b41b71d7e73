"""What the tests of real processes share: running `cwo`, and speaking JSON to it."""
