import { useState } from 'react';
import { useLocation, useNavigate, useNavigationType } from 'react-router';

export type UrlChanges = Record<string, string | readonly string[] | null | undefined>;

export const listIn = (params: URLSearchParams, name: string): string[] => params.getAll(name).filter(Boolean);

export function withChanges(params: URLSearchParams, changes: UrlChanges): URLSearchParams {
  const next = new URLSearchParams(params);
  for (const [name, given] of Object.entries(changes)) {
    next.delete(name);
    for (const value of given ? [given].flat() : []) next.append(name, value);
  }
  return next;
}

/**
 * Keeps state in the query string. Inputs read a copy of it, because the router updates too late to keep the caret in
 * place.
 */
export function useUrlState(): [URLSearchParams, (changes: UrlChanges) => void] {
  const [location, navigation, navigate] = [useLocation(), useNavigationType(), useNavigate()];
  const [state, setState] = useState({ key: location.key, search: location.search });
  if (state.key !== location.key)
    setState({ key: location.key, search: navigation === 'REPLACE' ? state.search : location.search });
  const params = new URLSearchParams(state.search);
  const change = (changes: UrlChanges): void => {
    const search = withChanges(params, changes).toString();
    setState({ key: location.key, search });
    void navigate({ search }, { replace: true, preventScrollReset: true });
  };
  return [params, change];
}
