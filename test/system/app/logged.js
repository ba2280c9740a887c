// Sends a request to the app of recipe.js, with the word "hidden" wherever a logger might find a secret.
import { once } from 'node:events'
import { get } from 'node:http'
import app from './recipe.js'

app.use((_, response) => response.location('/?token=hidden').cookie('id', 'hidden').status(302).end())
const server = app.listen(0, '127.0.0.1')
await once(server, 'listening')

const request = get({
  host: '127.0.0.1',
  port: server.address().port,
  path: '/in?token=hidden"hidden&next=%2Fcb%3Fsig%3Dhidden&q=caf%E9',
  headers: {
    authorization: 'Bearer hidden',
    connection: 'close',
    cookie: 'id=hidden',
    referer: 'https://h.example/?password=hidden%26hidden',
    'user-agent': 'Bot',
  },
})
const [response] = await once(request, 'response')
response.resume().on('end', () => server.close())
