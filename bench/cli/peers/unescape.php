<?php
// Usage: php unescape.php FILE. Blocks of whole lines are faster than single lines.
$file = fopen($argv[1], 'rb');
while (($block = fread($file, 65536)) !== '') {
  echo rawurldecode($block . fgets($file));
}
