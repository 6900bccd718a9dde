const element = (id) => document.getElementById(id);
// The document is named in the address, so a reload shows it again from its first event.
const id = new URLSearchParams(location.search).get('document');
const path = `/documents/${encodeURIComponent(id)}`;

async function post(url, body) {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    element('problem').textContent = answer.message;
  } catch {
    element('problem').textContent = 'The server does not answer.';
  }
}

function showPage({ page, words, attempt }) {
  // A step runs at least once, so a crash in the middle of one can report its page twice.
  if (element(`page-${page}`)) return;
  const rescued = attempt > 1 ? ', read again after the worker was killed' : '';
  const line = Object.assign(document.createElement('li'), { id: `page-${page}`, className: rescued && 'rescued' });
  line.textContent = `Page ${page}: ${words} words${rescued}`;
  element('pages').append(line);
}

function follow() {
  const source = new EventSource(`${path}/events`);
  const on = (type, listener) => source.addEventListener(type, ({ data }) => data && listener(JSON.parse(data)));
  const finish = (text) => {
    source.close();
    element('question').hidden = true;
    element('status').textContent = text;
  };
  element('review').hidden = false;

  on('progress', ({ percent, message }) => {
    if (percent <= element('progress').value) return;
    element('progress').value = percent;
    element('status').textContent = message;
  });
  on('output', ({ data }) => {
    if (data.kind === 'page') return showPage(data);
    element('progress').value = 100;
    element('status').textContent = `It has ${data.words} words. Publish it?`;
    element('question').hidden = false;
  });
  on('status', ({ ended, status, result }) => ended && finish(result ?? `The review has ended as ${status}`));
  on('error', ({ message }) => finish(message));
}

element('start').addEventListener('submit', async (event) => {
  event.preventDefault();
  const job = await post('/documents', { pages: event.target.pages.valueAsNumber });
  if (job) location.search = `document=${job.id}`;
});
element('approve').addEventListener('click', () => post(`${path}/decision`, { approved: true }));
element('reject').addEventListener('click', () => post(`${path}/decision`, { approved: false }));
if (id) follow();
