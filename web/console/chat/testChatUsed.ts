/** Test chats leave no trace that a page can read, so the browser remembers for the home page. */

const key = (workspace: string) => `greenroom.tried ${workspace}`;

export const wasTestChatUsed = (workspace: string) => localStorage.getItem(key(workspace)) !== null;
export const markTestChatUsed = (workspace: string) => localStorage.setItem(key(workspace), "");
