import express from 'express4'
import { vi } from 'vitest'
import { expressSuite } from './express-suite.ts'

// What the drop-in imports in a project that has Express 4.
vi.mock('express', () => import('express4'))

vi.hoisted(() => {
  process.env.NO_DEPRECATION = 'body-parser'
})

expressSuite(express)
