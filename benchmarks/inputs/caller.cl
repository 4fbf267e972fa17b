int scramble(int x); // library.cl defines it

kernel void scramble_first(global int *words) { words[0] = scramble(words[0]); }
