"""Runs percent-codec over a text file on Spark.

    spark-submit examples/spark.py INPUT OUTPUT_FOLDER encode --set path

Every worker needs percent-codec on its PATH.
"""

import shlex
import sys

from pyspark import SparkContext

source, target, *arguments = sys.argv[1:]
with SparkContext(appName="percent-codec") as spark:
    # Without checkCode, a part that stopped at bad data would pass for a finished one.
    results = spark.textFile(source, minPartitions=4).pipe(
        shlex.join(["percent-codec", *arguments]), checkCode=True
    )
    results.saveAsTextFile(target)
