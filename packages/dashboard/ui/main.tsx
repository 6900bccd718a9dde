import { render } from 'preact';
import './lib/focus.js';
import { App } from './app.js';

render(<App />, document.body.appendChild(document.createElement('div')));
