"""Runs percent-codec over a text file on Spark.

    spark-submit examples/spark.py INPUT OUTPUT_FOLDER encode --set path

Every worker needs node and percent-codec in a folder that is on the driver's PATH.
"""

import os
import shlex
import sys

from pyspark import SparkContext

source, target, *arguments = sys.argv[1:]
with SparkContext(appName="percent-codec") as spark:
    results = spark.textFile(source, minPartitions=4).pipe(
        shlex.join(["percent-codec", *arguments]),
        # The command gets no environment but this.
        env={"PATH": os.environ["PATH"]},
        # Without it, a part that stopped at bad data would pass for a finished one.
        checkCode=True,
    )
    results.saveAsTextFile(target)
