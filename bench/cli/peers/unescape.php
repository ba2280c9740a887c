<?php
// Usage: php unescape.php lines|blocks FILE
$file = fopen($argv[2], 'rb');
if ($argv[1] === 'lines') {
  ob_start(null, 65536);
  while (($line = fgets($file)) !== false) echo rawurldecode($line);
} else {
  while (($block = fread($file, 65536)) !== '') echo rawurldecode($block . fgets($file));
}
