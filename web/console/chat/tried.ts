/** Test chats leave no trace that a page can read, so the browser remembers for the home page. */

const key = (workspace: string) => `greenroom.tried ${workspace}`;

export const hasTriedTestChat = (workspace: string) => localStorage.getItem(key(workspace)) !== null;
export const rememberTestChat = (workspace: string) => localStorage.setItem(key(workspace), "");
