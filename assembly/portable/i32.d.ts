/** In asc this is a 32-bit integer. Portable code keeps every number within that range, so that both builds agree. */
type i32 = number
