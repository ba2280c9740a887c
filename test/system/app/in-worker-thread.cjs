const { Worker } = require('node:worker_threads')

new Worker(`./${process.argv[2]}`)
