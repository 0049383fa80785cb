// All the tests share one browser.
import { after } from 'node:test';
import { stop } from './browser.js';
import './client.js';
import './guide.js';
import './viewer.js';

after(stop);
