// Real servers on loopback, which write the logs that logs.test.ts reads.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { expect, vi } from 'vitest'
import { freePort, HOST } from './background.ts'
import type { App } from './installed.ts'

const NGINX_FOLDERS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
const APACHE_MODULES = ['mpm_prefork', 'authn_core', 'authn_file', 'authz_core', 'authz_user', 'auth_basic']

/** Each runs as one process in the foreground, and writes NAME.log in its stock format. */
const SERVERS = {
  nginx: {
    args: (folder) => ['-p', folder, '-e', 'nginx-error.log', '-c', 'nginx.conf'],
    config: (port) => `daemon off; master_process off; pid nginx.pid; events {}
      http {
        ${NGINX_FOLDERS.map((name) => `${name}_temp_path nginx-temp;`).join(' ')}
        access_log nginx.log combined;
        server { listen ${HOST}:${port}; root nothing; }
      }`,
  },
  apache2: {
    args: (folder) => ['-X', '-d', folder, '-f', 'apache2.conf'],
    // Apache logs a user only where it asks for one.
    config: (port) => String.raw`ServerName localhost
      ${APACHE_MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
      Listen ${HOST}:${port}
      PidFile apache2.pid
      ErrorLog apache2-error.log
      CustomLog apache2.log "%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\""
      DocumentRoot .
      <Location />
        AuthType Basic
        AuthName test
        AuthUserFile /dev/null
        Require valid-user
      </Location>
      `,
  },
  haproxy: {
    args: (folder) => ['-db', '-f', `${folder}/haproxy.conf`],
    config: (port) => `frontend test
      mode http
      bind ${HOST}:${port}
      timeout client 20s
      log stdout format raw local0
      option httplog
      option accept-invalid-http-request
      http-request return status 404\n`,
  },
}

async function open(port: number) {
  const socket = connect(port, HOST)
  await once(socket, 'connect')
  return socket
}

/** Starts a server, sends it each request in turn, and stops it. Gives its answers. */
export async function exchange(app: App, name: keyof typeof SERVERS, requests: Buffer[]): Promise<string[]> {
  const port = await freePort()
  app.write(`${name}.conf`, SERVERS[name].config(port))
  // HAProxy cannot open a log itself, and writes it to standard output.
  const log = openSync(app.path(`${name}.log`), 'a')
  // Apache signals its whole process group when it stops, so each server has a group of its own.
  const server = spawn(`/usr/sbin/${name}`, SERVERS[name].args(app.folder), {
    stdio: ['ignore', log, 'inherit'],
    detached: true,
  })
  closeSync(log)
  await once(server, 'spawn')
  const exited = once(server, 'exit')
  try {
    const answers = []
    for (const request of requests) {
      const socket = await vi.waitFor(() => open(port), 20_000)
      socket.write(request)
      answers.push(Buffer.concat(await socket.toArray()).toString())
    }
    // HAProxy may log a request after it has closed the connection.
    const lines = () => readFileSync(app.path(`${name}.log`), 'latin1').match(/\n/g)
    await vi.waitFor(() => expect(lines()).toHaveLength(requests.length), 20_000)
    return answers
  } finally {
    server.kill()
    await exited
  }
}
