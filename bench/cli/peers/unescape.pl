# Usage: perl unescape.pl FILE. Blocks of whole lines are faster than single lines.
use URI::Escape::XS qw(decodeURIComponent);

open my $file, '<:raw', $ARGV[0] or die $!;
while (read $file, my $block, 65536) {
  print decodeURIComponent($block . (<$file> // ''));
}
